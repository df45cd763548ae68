import java.lang.ref.Cleaner;

/** The threads that finalize and clean keep up with one that does nothing but make work for them. */
@SuppressWarnings("deprecation")
public class Flood {
    static final int OBJECTS = 300_000;
    static volatile int finalized, cleaned;

    @Override
    protected void finalize() {
        finalized++;
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < OBJECTS; i++) new Flood();
        Cleaner cleaner = Cleaner.create();
        for (int i = 0; i < OBJECTS; i++) cleaner.register(new Object(), () -> cleaned++);
        for (System.gc(); finalized < OBJECTS || cleaned < OBJECTS; System.gc()) Thread.sleep(5);
        System.out.println(finalized + " " + cleaned);
    }
}
