// Enough threads, compiled code, collections and child processes to exercise the JVM.
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class Job {
    public static void main(String[] arguments) throws Exception {
        var groups = IntStream.range(0, 2_000_000).parallel().mapToObj(Integer::toString)
                .collect(Collectors.groupingBy(String::length, Collectors.counting()));
        System.gc();
        System.out.println(groups + " " + new ProcessBuilder("true").start().waitFor());
    }
}
