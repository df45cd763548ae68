import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Annotations in each place that can hold one, and proxies, which implement them. */
public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Values {
        byte small() default -1;
        char letter() default '\u00e9';
        long big() default Long.MIN_VALUE;
        float part() default 0.5f;
        double[] reals() default {Double.NaN, 2};
        Class<?>[] types() default {int[].class, void.class};
        Thread.State state() default Thread.State.NEW;
        Tag tag() default @Tag("inner");
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @Repeatable(Tags.class)
    @interface Tag {
        String value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Tags {
        Tag[] value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Use {
        int value();
    }

    @Values(big = 3, types = String.class)
    @Tag("a")
    @Tag("b")
    static class Parent<@Use(1) T> extends @Use(2) Object {
        @Tag("field") List<@Use(3) String> @Use(4) [] names;

        @Tag("constructor")
        Parent(@Tag("first") int first, long second) {}

        @Use(5) int method(@Use(6) Parent<T> this, @Tag("p") @Use(7) T value) throws @Use(8) Exception {
            return 0;
        }
    }

    static class Child extends Parent<String> {
        Child() {
            super(0, 0);
        }
    }

    record Pair(@Tag("left") @Use(9) String left) {}

    interface Service {
        long add(int first, long second);

        void fail() throws java.io.IOException;

        default String name() {
            return "service " + add(1, 2);
        }
    }

    static void annotations() throws Exception {
        Values values = Parent.class.getAnnotation(Values.class);
        for (Method element : Arrays.stream(Values.class.getDeclaredMethods())
                .sorted(Comparator.comparing(Method::getName)).toList())
            Attempt.show(element.getName(), () -> new Object[] {element.invoke(values), element.getDefaultValue()});
        Attempt.show("inherited", () -> Child.class.getAnnotationsByType(Tag.class));
        Attempt.show("class", () -> new Object[] {
            Parent.class.getAnnotatedSuperclass(), Parent.class.getTypeParameters()[0].getAnnotations()});
        Field field = Parent.class.getDeclaredField("names");
        Attempt.show("field", () -> new Object[] {field.getAnnotations(), field.getAnnotatedType()});
        Constructor<?> constructor = Parent.class.getDeclaredConstructors()[0];
        Attempt.show("constructor", () -> new Object[] {
            constructor.getAnnotations(), constructor.getParameterAnnotations()});
        Method method = Parent.class.getDeclaredMethod("method", Object.class);
        Attempt.show("method", () -> new Object[] {
            method.getAnnotatedReturnType(), method.getAnnotatedReceiverType(), method.getAnnotatedParameterTypes(),
            method.getAnnotatedExceptionTypes(), method.getParameterAnnotations()});
        RecordComponent left = Pair.class.getRecordComponents()[0];
        Attempt.show("component", () -> new Object[] {left.getAnnotations(), left.getAnnotatedType()});
        Attempt.show("library", () -> Runnable.class.getAnnotations());
    }

    static void proxies() {
        InvocationHandler handler = (proxy, method, arguments) -> switch (method.getName()) {
            case "add" -> (int) arguments[0] + (long) arguments[1];
            case "name" -> InvocationHandler.invokeDefault(proxy, method);
            case "toString" -> "proxy";
            case "hashCode" -> "not a number";
            default -> throw new Exception(method.getName());
        };
        ClassLoader loader = Annotations.class.getClassLoader();
        Service service = (Service) Proxy.newProxyInstance(loader, new Class<?>[] {Service.class}, handler);
        Attempt.show("default method", service::name);
        Attempt.show("text", service::toString);
        Attempt.show("wrong result", service::hashCode);
        Attempt.show("undeclared", () -> service.equals(null));
        for (ClassLoader owner : new ClassLoader[] {loader, null}) {
            Object open = Proxy.newProxyInstance(owner, new Class<?>[] {Runnable.class, Comparable.class}, handler);
            Attempt.show("public", () -> new Object[] {
                open, open.getClass().getPackageName(), open.getClass().getModule(), open.getClass().getInterfaces()});
        }
        Attempt.show("packages", () -> Arrays.stream(Package.getPackages()).map(Package::getName)
                .filter(name -> name.contains("proxy")).sorted().toList());
        Attempt.show("invisible", () -> Proxy.newProxyInstance(null, new Class<?>[] {Service.class}, handler));
    }

    public static void main(String[] args) throws Exception {
        annotations();
        proxies();
    }
}
