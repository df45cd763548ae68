package escapade;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Calls a program's main method several times: Repeat CALLS CLASS [ARG...]. */
public class Repeat {
    private final Method main;
    private final String[] arguments;
    private final Constructor<?> constructor; // null for a static main

    /** Takes the class and its arguments from index 1 on. */
    Repeat(String[] words) throws ReflectiveOperationException {
        Class<?> type = Class.forName(words[1]);
        main = findMain(type);
        main.setAccessible(true);
        arguments = Arrays.copyOfRange(words, 2, words.length);
        constructor = Modifier.isStatic(main.getModifiers()) ? null : type.getDeclaredConstructor();
        if (constructor != null) constructor.setAccessible(true);
    }

    /** Since Java 25, main need not be public or static, or have a parameter. */
    private static Method findMain(Class<?> type) throws NoSuchMethodException {
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}})
            for (Class<?> holder = type; holder != null; holder = holder.getSuperclass())
                for (Method method : holder.getDeclaredMethods())
                    if (method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters))
                        return method;
        throw new NoSuchMethodException(type.getName() + ".main");
    }

    void call() throws Throwable {
        try {
            Object receiver = constructor == null ? null : constructor.newInstance();
            if (main.getParameterCount() == 0) main.invoke(receiver);
            else main.invoke(receiver, (Object) arguments.clone());
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    public static void main(String[] words) throws Throwable {
        Repeat program = new Repeat(words);
        for (int left = Integer.parseInt(words[0]); left > 0; left--) program.call();
    }
}
