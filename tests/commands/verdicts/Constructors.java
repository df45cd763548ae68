/** Constructor chains, which both modes follow. */
class Constructors {
    static Object shared;

    static class Base { Object item; Base(Object item) { this.item = item; } }
    static class Derived extends Base { Derived(Object item) { super(item); } }
    static class Leaky { Leaky() { shared = this; } }
    static class LeakyChild extends Leaky { }
    static class LeaksArgument { LeaksArgument(Object item) { shared = item; } }
    static class Calls { Calls() { prepare(); } void prepare() { } }
    static class CallsOverride extends Calls { @Override void prepare() { shared = this; } }

    static void chain() {
        new Derived(new int[1]); // both: stack, stack
    }

    static void argumentReadBack() {
        shared = new Derived(new int[1]).item; // both: stack, heap (static field)
    }

    static void leaks() {
        new LeakyChild(); // both: heap (static field)
        new LeaksArgument(new int[1]); // both: stack, heap (static field)
    }

    static void virtualCalls() {
        new Calls(); // intra: heap (call not followed); inter: stack
        new CallsOverride(); // intra: heap (call not followed); inter: heap (static field)
    }

    static Base lookUp() { return (Base) shared; }

    static void holderFromCall() {
        lookUp().item = new int[1]; // intra: heap (call not followed); inter: heap (static field)
    }
}
