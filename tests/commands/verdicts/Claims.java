import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Which escapes are called real, and which rest on a guess. */
class Claims {
    static class Box {
        Object item;
        Object get() { return item; }
        void set(Object given) { item = given; }
        Object swap(Object given) { Object old = item; item = given; return old; }
    }

    record Link(Object next) { }

    static final List<Object> LIST = new ArrayList<>(); // inter: heap (static field)
    static Object shared;

    static Object same(Object item) { return item; }
    static void publishIf(boolean isWanted, Object item) { if (isWanted) shared = item; }

    static void plain(boolean isWanted) {
        LIST.add(new int[1]); // inter: heap (static field)
        shared = same(new int[1]); // inter: heap (static field)
        publishIf(isWanted, new int[1]); // inter: heap (static field)
        throw new IllegalStateException(); // inter: heap (thrown)
    }

    static void onlyElement() {
        Object[] array = {new int[1]}; // inter: stack, heap (static field)
        shared = array[0];
    }

    static void finalField() {
        shared = new Link(new int[1]).next(); // inter: stack, heap (static field)
    }

    static void readAfterStore() {
        Box box = new Box(); // inter: stack
        box.set(new int[1]); // inter: heap (static field)
        shared = box.get();
    }

    static void readBeforeStore() {
        Box direct = new Box(), called = new Box(); // inter: stack, stack
        shared = direct.item;
        direct.item = new int[1]; // inter: heap (guessed store)
        shared = called.get();
        called.set(new int[1]); // inter: heap (guessed store)
        shared = new Box().swap(new int[1]); // inter: stack, heap (guessed store)
    }

    static void branchesInTheJdk(Throwable cause) throws NoSuchMethodException {
        Arrays.sort(new int[9]); // inter: heap (guessed branch); inter from 25: heap (unknown callee)
        Claims.class.getMethod("same", Object.class); // inter: heap (guessed branch); inter from 25: heap (unknown callee)
        new Error().initCause(cause); // inter: heap (guessed branch)
    }

    static void plainEscapeComesFirst() {
        int[] sorted = new int[9]; // inter: heap (static field)
        Arrays.sort(sorted);
        shared = sorted;
    }
}
