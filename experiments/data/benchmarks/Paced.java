import java.lang.reflect.Method;
import java.util.Arrays;

/** Calls a main method once for each byte of standard input, and prints a form feed after each: Paced CLASS [ARG...]. */
public class Paced {
    public static void main(String[] words) throws Exception {
        Method main = Class.forName(words[0]).getMethod("main", String[].class);
        while (System.in.read() >= 0) {
            main.invoke(null, (Object) Arrays.copyOfRange(words, 1, words.length));
            System.out.println('\f');
            System.out.flush();
        }
    }
}
