import com.fasterxml.jackson.annotation.*;
import com.fasterxml.jackson.databind.*;
import java.util.*;

public class Jackson {
    @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
    public interface Part {}

    public record Bolt(@JsonProperty("mm") double length, List<Part> nuts) implements Part {}

    public static void main(String[] args) throws Exception {
        ObjectMapper mapper = new ObjectMapper();
        Part part = new Bolt(0, List.of());
        for (int i = 1; i < 60; i++)
            part = mapper.readValue(mapper.writeValueAsBytes(new Bolt(i / 3.0, List.of(part))), Part.class);
        System.out.println(mapper.writeValueAsString(part));
    }
}
