class Sites {
    static Object shared;

    static int first(long[] values) {
        return (int) values[0];
    }

    static int run() {
        shared = new byte[1];
        int[] local = {1};
        return local[0] + first(new long[] {2});
    }

    static Long box(long value) {
        return value;
    }
}
