public class Frame {
    static int area(int width, int height) {
        int product = width * height;
        return product;
    }

    public static void main(String[] args) {
        area(6, 7);
    }
}
