import org.apache.logging.log4j.*;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;

public class Logging {
    public static void main(String[] args) {
        var settings = ConfigurationBuilderFactory.newConfigurationBuilder();
        settings.add(settings.newAppender("out", "Console")
                .add(settings.newLayout("PatternLayout").addAttribute("pattern", "%level %t %l %X %m%n%ex")));
        settings.add(settings.newRootLogger(Level.INFO).add(settings.newAppenderRef("out")));
        Configurator.initialize(settings.build());
        ThreadContext.put("order", "17");
        Logger log = LogManager.getLogger();
        for (int i = 0; i < 2000; i++)
            log.info("line {} of {}", i, 2000);
        log.error("failed", new IllegalStateException("outer", new ArithmeticException("inner")));
    }
}
