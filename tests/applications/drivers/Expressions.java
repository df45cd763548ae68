import org.codehaus.janino.ScriptEvaluator;

public class Expressions {
    public static void main(String[] args) throws Exception {
        for (int step = 1; step <= 60; step++) {
            ScriptEvaluator script = new ScriptEvaluator("StringBuilder text = new StringBuilder(); for (int i = 0; "
                    + "i < n; i += " + step + ") text.append(new int[] {i}[0]); return text.toString().hashCode();",
                    int.class, new String[] {"n"}, new Class<?>[] {int.class});
            System.out.println(script.evaluate(new Object[] {3000}));
        }
    }
}
