public class Arithmetic {
    static int compute(int a, int b) {
        return (a + b) * 8;
    }

    public static void main(String[] args) {
        int result = compute(2, 3);
        result += Integer.MAX_VALUE;
    }
}
