import java.io.InputStream;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.ServiceLoader;
import java.util.TreeSet;

/** The boot layer, its loaders, services and resources, and strong encapsulation. */
public class ModuleGraph {
    public static void main(String[] args) throws Exception {
        for (Class<?> type : List.of(String.class, int[].class, java.sql.Date.class, java.util.logging.Level.class,
                com.sun.source.tree.Tree.class, ModuleGraph.class)) {
            Module module = type.getModule();
            ClassLoader loader = type.getClassLoader();
            System.out.println(module.getName() + " " + (loader == null ? null : loader.getName()) + " "
                    + (module.getLayer() == ModuleLayer.boot()));
        }
        Module base = Object.class.getModule(), own = ModuleGraph.class.getModule();
        System.out.println(base.isExported("java.lang") + " " + base.isExported("jdk.internal.misc", own) + " "
                + base.isOpen("java.lang", own) + " " + base.canRead(own) + " " + own.canRead(base));
        System.out.println(new TreeSet<>(ModuleLayer.boot().findModule("java.sql").get().getDescriptor().packages()));
        try {
            String.class.getDeclaredField("value").setAccessible(true);
        } catch (RuntimeException e) {
            System.out.println(e.toString().replaceAll("@[0-9a-f]+", ""));
        }
        TreeSet<String> schemes = new TreeSet<>();
        for (FileSystemProvider provider : ServiceLoader.load(FileSystemProvider.class))
            schemes.add(provider.getScheme());
        System.out.println(schemes);
        System.out.println(Object.class.getResource("Object.class"));
        try (InputStream in = Object.class.getResourceAsStream("Object.class")) {
            System.out.println(Integer.toHexString(in.read()));
        }
    }
}
