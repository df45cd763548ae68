Point = Struct.new(:x, :y) { def +(other); Point.new(x + other.x, y + other.y); end }
puts (1..2000).map { |i| Point.new(i, i * i) }.reduce(:+)
puts "the quick brown fox the end".scan(/\w+/).group_by(&:size).sort.inspect
puts Enumerator.new { |out| a, b = 0, 1; loop { out << a; a, b = b, a + b } }.lazy.select(&:even?).first(40).last
