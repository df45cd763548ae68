public class Resolution {
    int count = 1;

    int twice() {
        return count + count;
    }

    public static void main(String[] args) {
        new Resolution().twice();
    }
}
