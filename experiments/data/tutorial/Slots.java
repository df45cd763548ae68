public class Slots {
    void hold(char letter, long big, float half, double third) {
        String text = "hi";
    }

    public static void main(String[] args) {
        new Slots().hold('A', 1L << 40, 0.5f, 1.0 / 3);
    }
}
