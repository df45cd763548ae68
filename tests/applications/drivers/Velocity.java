import java.io.StringWriter;
import org.apache.velocity.VelocityContext;
import org.apache.velocity.app.VelocityEngine;

public class Velocity {
    public static void main(String[] args) {
        VelocityEngine engine = new VelocityEngine();
        engine.setProperty("runtime.log.logsystem.class", "org.apache.velocity.runtime.log.NullLogChute");
        StringWriter out = new StringWriter();
        engine.evaluate(new VelocityContext(), out, "page",
                "#macro(cell $t)[$t.toUpperCase()]#end#foreach($n in [1..60])#cell(\"n$n\")#end");
        System.out.println(out);
    }
}
