import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;

/** A reader appears while a cell, proved local for the readers so far, is in a frame. Usage: Late KIND CLASS_FOLDER. */
public class Late {
    public static class Cell { public int value; }
    public interface Reader { int read(Cell cell); }
    public static class Plain implements Reader { public int read(Cell cell) { return cell.value; } }
    public static class Harmless implements Reader { public int read(Cell cell) { return cell.value; } }
    public static class Keeper implements Reader { public int read(Cell cell) { return keep(cell); } }
    public static class Inherited { public int read(Cell cell) { return keep(cell); } }
    public static class Heir extends Inherited implements Reader { }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    static final int ROUNDS = 20_000;
    static Reader reader = new Plain();
    static Cell kept;
    static String[] arguments;

    public static int keep(Cell cell) { return (kept = cell).value; }

    static Object lateReader() throws Exception {
        return switch (arguments[0]) {
            case "lambda" -> (Reader) Late::keep;
            case "proxy" -> Proxy.newProxyInstance(Late.class.getClassLoader(), new Class<?>[] {Reader.class},
                                                   (proxy, method, passed) -> keep((Cell) passed[0]));
            case "loader" -> new Loader().define(Files.readAllBytes(Path.of(arguments[1], "Late$Keeper.class")))
                                         .getConstructor().newInstance();
            default -> Class.forName("Late$" + arguments[0]).getConstructor().newInstance();
        };
    }

    static int round(int number) throws Exception {
        Cell cell = new Cell();
        cell.value = number;
        if (number == ROUNDS) reader = (Reader) lateReader();
        return reader.read(cell);
    }

    public static void main(String[] args) throws Exception {
        arguments = args;
        long sum = 0;
        for (int number = 0; number < 2 * ROUNDS; number++) sum += round(number) + (kept == null ? 0 : kept.value);
        System.out.println(sum);
    }
}
