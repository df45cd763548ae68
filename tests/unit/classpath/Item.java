package shop;

public class Item {
    static class Tag {}
}
