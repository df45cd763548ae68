import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** The line that allocates most has four small sites, and half of the lists escape after they were built. */
public class Lines {
    static Object sink;
    static final List<Object> all = new ArrayList<>();

    static List<Integer> build(int n) {
        List<Integer> list = new LinkedList<>();
        for (int i = 0; i < n; i++) list.add(1000 + i);
        return list;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 20000; i++) sink = new long[30];
        for (int i = 0; i < 20000; i++) { sink = new int[20]; sink = new short[40]; sink = new byte[80]; sink = new char[40]; }
        for (int i = 0; i < 20000; i++) sink = new double[20];
        for (int i = 0; i < 20000; i++) sink = new float[30];
        for (int i = 0; i < 200; i++) {
            List<Integer> list = build(100);
            if (i % 2 == 0) all.add(list);
        }
        System.out.println(all.size());
    }
}
