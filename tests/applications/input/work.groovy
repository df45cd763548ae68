@groovy.transform.Canonical class Item { String name; BigDecimal price }
def items = (1..500).collect { new Item("item$it", it / 8) }
println items.groupBy { it.name.size() }.collectEntries { size, group -> [size, group*.price.sum()] }
new groovy.xml.MarkupBuilder().shop { items.take(2).each { item(name: it.name, it.price) } }
