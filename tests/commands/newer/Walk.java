record Point(int x, int y) {}

Point last = new Point(0, 0);

void main() {
    for (int i = 0; i < 1000; i++) {
        int[] step = {i % 3, 1};
        last = new Point(last.x() + step[0], last.y() + step[1]);
    }
    System.out.println(last.x() + " " + last.y());
}
