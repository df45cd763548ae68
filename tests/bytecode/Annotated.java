import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

@Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
@Retention(RetentionPolicy.RUNTIME)
@interface Mark {
    int value() default 0;
}

/** A type annotation in each place that can hold one. */
public class Annotated<@Mark X extends @Mark Object & @Mark Runnable> extends @Mark Object implements @Mark Cloneable {
    class Inner {}

    Map<@Mark String, ? extends @Mark(1) List<int @Mark [] @Mark []>> field;
    Annotated<X>.@Mark Inner inner;

    <Y> Annotated() {}

    <@Mark Y extends @Mark Number> @Mark String m(@Mark Annotated<X> this, @Mark Object o) throws @Mark Exception {
        @Mark String text = (@Mark String) o;
        try (@Mark AutoCloseable resource = null) {
            if (o instanceof @Mark Runnable) o = new <@Mark String> @Mark Annotated<X>();
        } catch (@Mark Error e) {
            List.<@Mark String>of();
        }
        Supplier<Object> a = @Mark Object::new, b = Annotated<X>::<@Mark String>new, c = List::<@Mark String>of;
        Function<Object, String> d = @Mark Object::toString;
        return text;
    }
}
