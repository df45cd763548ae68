/** Each way for a cell to outlive the frame that made it. The argument picks one. Exits with the cell's value. */
public class Claims {
    static class Cell extends RuntimeException { int value = 42; }
    static class Holder { Cell cell; }

    static Cell shared;

    static int kept() { return new Cell().value; }
    static void published() { shared = new Cell(); }
    static void stored(Holder holder) { holder.cell = new Cell(); }
    static void storedInArray(Cell[] cells) { cells[0] = new Cell(); }
    static Cell returned() { return new Cell(); }
    static void thrown() { throw new Cell(); }

    public static void main(String[] args) {
        Holder holder = new Holder();
        Cell[] cells = new Cell[1];
        try {
            switch (args[0]) {
                case "kept" -> System.exit(kept());
                case "published" -> published();
                case "stored" -> stored(holder);
                case "storedInArray" -> storedInArray(cells);
                case "returned" -> shared = returned();
                default -> thrown();
            }
        } catch (Cell cell) {
            shared = cell;
        }
        System.exit((holder.cell != null ? holder.cell : cells[0] != null ? cells[0] : shared).value);
    }
}
