import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandles;
import java.security.AccessControlContext;
import java.security.AccessControlException;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.PropertyPermission;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** StackWalker, caller-sensitive methods and access control contexts. */
@SuppressWarnings("removal")
public class Callers {
    static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static class Inner {
        Inner(long unused) {
            WALKER.forEach(frame -> System.out.println(frame + " " + frame.getMethodType() + " " + frame.getDescriptor()
                    + " " + frame.getByteCodeIndex() + " " + frame.getDeclaringClass()));
        }

        public static Class<?> caller() {
            return WALKER.getCallerClass();
        }
    }

    static class Context extends SecurityManager {
        List<Class<?>> classes() {
            return List.of(getClassContext());
        }
    }

    static long depth(int remaining) {
        return remaining == 0 ? WALKER.walk(Stream::count) : depth(remaining - 1);
    }

    public static List<String> methods(StackWalker walker) {
        return walker.walk(frames -> frames.map(StackFrame::getMethodName).toList());
    }

    static boolean permits(AccessControlContext context, String property) {
        try {
            context.checkPermission(new PropertyPermission(property, "read"));
            return true;
        } catch (AccessControlException e) {
            return false;
        }
    }

    public static void main(String[] args) throws Throwable {
        Runnable construct = () -> new Inner(0);
        construct.run();
        System.out.println(depth(0) + " " + depth(300));
        System.out.println(Inner.caller() + " " + Inner.class.getMethod("caller").invoke(null));
        for (StackWalker walker : List.of(WALKER, StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES)))
            System.out.println(Callers.class.getMethod("methods", StackWalker.class).invoke(null, walker));
        Supplier<List<String>> hidden = () -> methods(StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES));
        System.out.println(hidden.get());
        try {
            WALKER.getCallerClass();
        } catch (IllegalCallerException e) {
            System.out.println(e);
        }
        System.out.println(MethodHandles.lookup() + " " + MethodHandles.class.getMethod("lookup").invoke(null));
        System.out.println(new Context().classes());

        AccessControlContext own = AccessController.getContext();
        AccessControlContext nothing = new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, null)});
        PrivilegedAction<AccessControlContext> capture = AccessController::getContext;
        System.out.println(permits(own, "java.version") + " " + permits(own, "user.home") + " "
                + permits(AccessController.doPrivileged(capture), "java.version") + " "
                + permits(AccessController.doPrivileged(capture, nothing), "java.version"));
    }
}
