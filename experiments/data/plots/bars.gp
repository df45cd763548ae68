# Horizontal bars: a row is a label and a value for each series. With `intervals`, each value is a ratio, and
# the factor of its 95% interval follows it. Such bars start at 1 on a log axis, so that a gain and a loss look alike.
width = fitted(larger(900, 560 + text_width(longest_label)))
footer = 80 + 20 * key_rows(width)
bar_height = stacked ? 19 : 15
bars_height = stacked ? 28 : 12 + bar_height * series
row_height = bars_height + (narrow ? 18 : 0) # a narrow row has its label above its bars
height = (narrow ? 20 : 70) + footer + rows * row_height
thickness = 1. * bar_height / row_height
middle(n) = column(0) + (narrow ? 7. / row_height : 0) + (stacked ? 0 : (n - 0.5 - series / 2.) * thickness)
field(n) = intervals ? 2 * n : n + 1
measured(n) = strcol(field(n)) ne 'NaN' # to read a NaN as a number would drop the whole row
amount(n) = measured(n) ? column(field(n)) : 0
left(n) = stacked ? (sum [k = 1:n - 1] amount(k)) : intervals ? 1 : 0
right(n) = intervals && measured(n) ? amount(n) : left(n) + amount(n)
factor(n) = intervals && measured(n) ? column(field(n) + 1) : 1
reach(n) = larger(right(n) * factor(n), left(n))
least(n) = right(n) / factor(n)

# Each series has a pattern as well as a colour, so that print in grey keeps them apart.
pattern(n) = word('0 4 1 3 5 2 0 3 1 6 7 2 4 5 0', line_type(n)) + 0

# A value follows its bar. Those of stacked bars follow the last, in their order.
number(x) = percent ? sprintf('%.1f', x) : ratio ? sprintf('%.2f', x) \
    : x >= 100 || x == floor(x) ? sprintf('%.0f', x) : sprintf(x >= 1 ? '%.1f' : '%.2f', x)
values(n) = !measured(n) ? 'not measured' : stacked && n > 1 ? values(n - 1) . ' + ' . number(column(field(n))) : number(column(field(n)))

top = ratio ? 1 : 0; bottom = intervals ? 1 : 0
stats data every ::1 using (sum [n = 1:series] (top = larger(reach(n), top), bottom = least(n) < bottom ? least(n) : bottom, 0)) nooutput

# A title would be centred on the bars, which long labels push to the right.
set label 1 heading at screen 0.5, 1 - 25. / height center
set tmargin at screen 1 - (narrow ? 10. : 50.) / height
set xlabel x_label
if (percent) { set xrange [bottom:narrow ? 114 : 108]; set xtics 20 } else { set xrange [0:top * (1 + (stacked ? 0.22 : 0.1) * (narrow ? 2 : 1))] }
if (intervals) {
    set logscale x 2; set format x '%g'; set xrange [bottom / 1.1:top * (1.1 * top / bottom) ** (narrow ? 0.2 : 0.1)]
    if (top < 4 * bottom) { set xtics (0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4) }
}
if (ratio) { set arrow from 1, graph 0 to 1, graph 1 nohead dashtype 2 linecolor rgb '#555555' back }
set yrange [rows - 0.4:-0.6]
set ytics scale 0
set errorbars 0.6
set grid xtics linestyle 100
set lmargin at screen (30. + text_width(longest_label)) / width
if (narrow) { set ytics left offset 1.5, bars_height / 39. ; set lmargin 2; set rmargin 3 }
set bmargin at screen 1. * footer / height
eval place_key

do for [kind = 1:kinds] {
    eval open_picture
    plot for [n = 1:series] data \
             using (left(n)):(column(0)):(left(n)):(right(n)):(middle(n) - thickness / 2):(middle(n) + thickness / 2):ytic(1) \
             with boxxyerror linetype line_type(n) fillstyle pattern pattern(n) border title columnheader(field(n)), \
         for [n = 1:(intervals ? series : 0)] data every ::1 using (right(n)):(middle(n)):(least(n)):(right(n) * factor(n)) \
             with xerrorbars linecolor rgb '#000000' pointsize 0 notitle, \
         for [n = (stacked ? series : 1):series] data every ::1 using (reach(n)):(middle(n)):(values(n)) \
             with labels left offset 0.4, 0 font (kind == 1 ? ',11' : ',8') notitle
    unset output
}
