/** Flow through locals, the operand stack, merges and handlers. */
class Locals {
    static class Box { Object item; int size; }

    static Object shared;
    static Box sharedBox;

    static int kept() {
        Box box = new Box(); // both: stack
        return box.size;
    }

    static void published() {
        shared = new Box(); // both: heap (static field)
    }

    static Box returned() {
        return new Box(); // intra: heap (returned); inter: caller
    }

    static void throughMerge(boolean first) {
        Box a = new Box(); // both: heap (static field)
        Box b = new Box(); // both: heap (static field)
        Box c = new Box(); // both: stack
        shared = first ? a : b;
        (first ? a : c).size++;
    }

    static void slotReused() {
        Box box = new Box(); // both: stack
        box.size++;
        box = new Box(); // both: heap (static field)
        shared = box;
    }

    static void aroundLoop(int count) {
        Box previous = null;
        for (int i = 0; i < count; i++) {
            shared = previous;
            previous = new Box(); // both: heap (static field)
        }
    }

    static void throughSwitch(int key) {
        Box box = new Box(); // both: heap (static field)
        switch (key) {
            case 1: key++; break;
            case 2: shared = box; break;
            default: key--;
        }
    }

    static void onlyInHandler(int divisor) {
        Box box = null;
        try {
            box = new Box(); // both: heap (static field)
            box.size /= divisor;
            box = null;
        } catch (ArithmeticException e) {
            shared = box;
        }
    }

    static void duplicatedUnder(Box holder, Object[] array) {
        Box local = new Box(); // both: stack
        shared = local.item = new Box(); // both: heap (static field)
    }

    static void throughCast() {
        Object box = new Box(); // both: heap (static field)
        sharedBox = (Box) box;
    }

    static void castThatFails() {
        Object array = new int[1]; // both: stack
        sharedBox = (Box) array;
    }

    static void arrayCast() {
        Object array = new String[1]; // both: heap (static field)
        shared = (CharSequence[]) array;
    }

    static int locked() {
        Box box = new Box(); // both: stack
        synchronized (box) {
            return box.size;
        }
    }

    static void unreachedAtRunTime() {
        Box box = new Box(); // both: heap (static field) IMPRECISE
        if (box == null) shared = box;
    }
}
