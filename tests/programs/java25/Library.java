import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Scoped values, memory segments and the class-file API, from an instance main method. */
public class Library {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    static int overflow() {
        return ScopedValue.where(USER, "deep").call(() -> overflow() + 1);
    }

    void scopedValues() throws InterruptedException {
        ScopedValue.where(USER, "outer").run(() -> {
            ScopedValue.where(USER, new StringBuilder("in").append("ner").toString()).run(() -> System.out.println(USER.get()));
            try {
                overflow();
            } catch (StackOverflowError expected) {
                System.out.println("after an overflow " + USER.get());
            }
        });
        Thread.startVirtualThread(() -> ScopedValue.where(USER, "virtual").run(() -> {
            Thread.yield();
            System.out.println(USER.get());
        })).join();
        System.out.println(USER.isBound());
    }

    void segments() throws InterruptedException {
        var point = MemoryLayout.structLayout(ValueLayout.JAVA_INT.withName("x"), ValueLayout.JAVA_INT.withName("y"));
        var y = point.varHandle(MemoryLayout.PathElement.groupElement("y"));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment points = arena.allocate(point, 4);
            y.set(points, 8L, 7);
            MemorySegment copy = MemorySegment.ofArray(new int[8]).copyFrom(points);
            System.out.println(copy.getAtIndex(ValueLayout.JAVA_INT, 3) + " " + arena.allocateFrom("text").getString(0));
        }
        Arena shared = Arena.ofShared();
        MemorySegment cell = shared.allocate(8);
        Thread reader = Thread.ofPlatform().start(() -> {
            try {
                for (;;) cell.get(ValueLayout.JAVA_LONG, 0);
            } catch (IllegalStateException closed) {
                System.out.println("closed under a reader");
            }
        });
        Thread.yield();
        shared.close();
        reader.join();
    }

    void classFiles() throws ReflectiveOperationException {
        byte[] bytes = ClassFile.of().build(ClassDesc.of("Made"), type -> type.withMethodBody("answer",
                MethodTypeDesc.of(ConstantDescs.CD_int), ClassFile.ACC_STATIC, code -> code.bipush(42).ireturn()));
        Class<?> made = MethodHandles.lookup().defineClass(bytes);
        System.out.println(ClassFile.of().parse(bytes).methods().size() + " " + made.getDeclaredMethod("answer").invoke(null));
    }

    void main() throws Exception {
        scopedValues();
        segments();
        classFiles();
        IO.println(Stream.of(1, 2, 3).gather(Gatherers.windowSliding(2)).toList());
    }
}
