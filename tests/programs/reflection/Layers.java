import java.lang.module.*;
import java.net.URI;
import java.util.*;
import java.util.function.Supplier;

/** Named modules in a layer of the program's own: the machine enforces what they read and export. */
public class Layers {
    /** Classes cannot be in a module without a package, so `Layers$In` becomes `inside/In` as it is defined. */
    static class Renaming extends ClassLoader {
        Renaming() {
            super("layer", null);
        }

        @Override
        protected Class<?> findClass(String name) {
            return findClass(null, name);
        }

        @Override
        protected Class<?> findClass(String module, String name) {
            String source = Map.of("inside.In", "Layers$In", "facing.Out", "Layers$Out").get(name);
            var latin = java.nio.charset.StandardCharsets.ISO_8859_1;
            byte[] bytes = new String(Loaders.bytesOf(source), latin).replace("Layers$In", "inside/In")
                    .replace("Layers$Out", "facing/Out").getBytes(latin);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    public static class In {
        public static Object reach() {
            return new Throwable().getStackTrace()[0].toString().replaceAll(":\\d+", "");
        }
    }

    public static class Out implements Supplier<Object> {
        public Object get() {
            return In.reach();
        }
    }

    static ModuleFinder finder(ModuleDescriptor... descriptors) {
        Map<String, ModuleReference> references = new HashMap<>();
        for (ModuleDescriptor descriptor : descriptors)
            references.put(descriptor.name(), new ModuleReference(descriptor, URI.create("memory:/")) {
                public ModuleReader open() {
                    throw new UnsupportedOperationException();
                }
            });
        return new ModuleFinder() {
            public Optional<ModuleReference> find(String name) {
                return Optional.ofNullable(references.get(name));
            }

            public Set<ModuleReference> findAll() {
                return Set.copyOf(references.values());
            }
        };
    }

    public static void main(String[] args) throws Exception {
        ModuleFinder finder = finder(
                ModuleDescriptor.newModule("back").version("1.2").packages(Set.of("inside")).build(),
                ModuleDescriptor.newModule("front").provides(Supplier.class.getName(), List.of("facing.Out")).build());
        Configuration graph =
                ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("front", "back"));
        for (int granted = 0; granted <= 2; granted++) {
            ClassLoader loader = new Renaming();
            var controller = ModuleLayer.defineModules(graph, List.of(ModuleLayer.boot()), name -> loader);
            Module front = controller.layer().findModule("front").get();
            Module back = controller.layer().findModule("back").get();
            if (granted >= 1)
                controller.addReads(front, back);
            if (granted == 2)
                controller.addExports(back, "inside", front);
            Attempt.show("call", () -> ServiceLoader.load(controller.layer(), Supplier.class).findFirst().get().get());
            Attempt.show("reflection", () -> loader.loadClass("inside.In").getConstructor().newInstance());
        }
    }
}
