public class Scopes {
    static int reuse() {
        int sum = 0;
        {
            int first = 1;
            sum += first;
        }
        int second = 2;
        return sum + second;
    }

    public static void main(String[] args) {
        System.out.println(reuse());
    }
}
