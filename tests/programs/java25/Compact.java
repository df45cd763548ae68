import module java.base;

record Pair(int left, int right) {}

final List<Pair> pairs = new ArrayList<>();

void main(String[] args) {
    pairs.add(new Pair(args.length, 1));
    IO.println(getClass().getName() + " " + pairs);
}
