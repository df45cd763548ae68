import java.util.*;

public class Yaml {
    public static class Job {
        public String name;
        public List<Integer> steps;
        public Map<String, Object> settings;
    }

    public static void main(String[] args) {
        org.yaml.snakeyaml.Yaml yaml = new org.yaml.snakeyaml.Yaml();
        String text = "name: build\nsteps: &s [1, 0x10]\nsettings: {again: *s, when: 2001-02-03, on: yes}\n";
        System.out.println(yaml.dump(yaml.loadAs(text, Job.class)));
    }
}
