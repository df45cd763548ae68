# Horizontal bars: a row is a label and a value for each series.
width = 900
footer = 80 + 20 * key_rows(width)
height = 70 + footer + rows * (stacked ? 26 : 10 + 11 * series)
thickness = stacked ? 0.7 : 0.8 / series
middle(n) = column(0) + (stacked ? 0 : (n - 0.5 - series / 2.) * thickness)
left(n) = stacked ? (sum [k = 1:n - 1] column(k + 1)) : 0

set title heading
set xlabel x_label
if (percent) { set xrange [*<0:100] } else { set xrange [0:*] }
set yrange [rows - 0.4:-0.6]
set ytics scale 0
set grid xtics linestyle 100
set bmargin at screen 1. * footer / height
eval place_key
set style fill solid noborder

do for [kind = 1:3] {
    eval open_picture
    plot for [n = 1:series] data \
        using (left(n)):(column(0)):(left(n)):(left(n) + column(n + 1)):(middle(n) - thickness / 2):(middle(n) + thickness / 2):ytic(1) \
        with boxxyerror linetype line_type(n) title columnheader(n + 1)
    unset output
}
