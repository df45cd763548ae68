package escapade;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Calls a program's main method several times: Repeat CALLS CLASS [ARG...]. */
public class Repeat {
    private final Method main;
    private final String[] arguments;

    /** Takes the class and its arguments from index 1 on. */
    Repeat(String[] words) throws ReflectiveOperationException {
        main = Class.forName(words[1]).getMethod("main", String[].class);
        main.setAccessible(true);
        arguments = Arrays.copyOfRange(words, 2, words.length);
    }

    void call() throws Throwable {
        try {
            main.invoke(null, (Object) arguments.clone());
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    public static void main(String[] words) throws Throwable {
        Repeat program = new Repeat(words);
        for (int left = Integer.parseInt(words[0]); left > 0; left--) program.call();
    }
}
