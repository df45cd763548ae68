/** Runs the main method of each class named, so that many programs share one boot. */
public class Batch {
    public static void main(String[] names) throws ReflectiveOperationException {
        for (String name : names) {
            Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        }
    }
}
