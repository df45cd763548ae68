import java.lang.reflect.InvocationTargetException;

/** Calls the static method m of each named class twice, and prints "ok" or the error for each call. */
public class Attempt {
    static String attempt(String name) throws ReflectiveOperationException {
        try {
            Class.forName(name).getMethod("m").invoke(null);
            return "ok";
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getSimpleName();
        } catch (LinkageError e) {
            return e.getClass().getSimpleName();
        }
    }

    public static void main(String[] names) throws ReflectiveOperationException {
        for (String name : names) System.out.println(name + " " + attempt(name) + " " + attempt(name));
    }
}
