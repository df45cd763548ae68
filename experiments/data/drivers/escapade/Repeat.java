package escapade;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Calls a program's main method several times, each with the same standard input: Repeat CALLS CLASS [ARG...]. */
public class Repeat {
    private final Method main;
    private final Constructor<?> constructor; // null if main is static
    private final ByteArrayInputStream input; // null if there is none
    private final String[] arguments;

    /** Takes the class and its arguments from index 1 on. */
    Repeat(String[] words) throws ReflectiveOperationException, IOException {
        input = System.in.available() > 0 ? new ByteArrayInputStream(System.in.readAllBytes()) : null;
        if (input != null) System.setIn(input);
        Class<?> type = Class.forName(words[1], true, ClassLoader.getSystemClassLoader());
        Method withArguments = findMain(type, String[].class);
        main = withArguments != null ? withArguments : findMain(type);
        if (main == null) throw new NoSuchMethodException(words[1] + " has no main method");
        main.setAccessible(true);
        constructor = Modifier.isStatic(main.getModifiers()) ? null : type.getDeclaredConstructor();
        if (constructor != null) constructor.setAccessible(true);
        arguments = Arrays.copyOfRange(words, 2, words.length);
    }

    /** A main that newer JDKs would launch, or null. Looking at the public ones first loads the fewest classes. */
    private static Method findMain(Class<?> type, Class<?>... parameters) {
        try {
            return launchable(type.getMethod("main", parameters));
        } catch (NoSuchMethodException notPublic) {
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass())
                for (Method method : owner.getDeclaredMethods())
                    if (method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters))
                        return launchable(method);
            return null;
        }
    }

    private static Method launchable(Method main) {
        return main.getReturnType() == void.class && !Modifier.isPrivate(main.getModifiers()) ? main : null;
    }

    final void call() throws Throwable {
        if (input != null) input.reset();
        invoke(main, constructor, arguments.clone());
    }

    void invoke(Method main, Constructor<?> constructor, String[] arguments) throws Throwable {
        try {
            Object receiver = constructor == null ? null : constructor.newInstance();
            if (main.getParameterCount() == 0) main.invoke(receiver);
            else main.invoke(receiver, (Object) arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    public static void main(String[] words) throws Throwable {
        Repeat program = new Repeat(words);
        for (int left = Integer.parseInt(words[0]); left > 0; left--) program.call();
    }
}
