# Panels of lines: a row is x, then y and the half-width of its 95% interval for each series.
columns = panels == 1 ? 1 : panels <= 4 ? 2 : 3
lines = (panels + columns - 1) / columns
width = panels == 1 ? 720 : 960
height = 130 + lines * (panels == 1 ? 330 : 260)

array titles[panels]
do for [panel = 0:panels - 1] {
    eval read_title
    titles[panel + 1] = panel_title
}

set grid xtics ytics linestyle 100
set offsets graph 0.03, graph 0.03, graph 0.05, 0
if (log_x) { set logscale x 2; set format x '%.10g'; unset offsets }
if (log_y) { set logscale y; set format y '%.10g'; unset offsets } else { set yrange [0:*] }
set errorbars 0.6

do for [kind = 1:3] {
    eval open_picture
    set multiplot layout lines, columns title heading \
        margins screen 95. / width, 1 - 30. / width, 100. / height, 1 - 65. / height spacing 70. / width, 70. / height
    do for [panel = 0:panels - 1] {
        set title titles[panel + 1] offset 0, -0.6
        set xlabel (panel >= panels - columns ? x_label : '')
        set ylabel (panel % columns == 0 ? y_label : '')
        if (panel == 0) { set key at screen 0.5, 12. / height center bottom horizontal maxrows 1 reverse Left width 2 } else { unset key }
        plot for [n = 1:series] data index panel using 1:2 * n \
                 with linespoints linetype line_type(n) linewidth 1.5 pointsize 0.8 title columnheader(2 * n), \
             for [n = 1:series] data index panel using 1:2 * n:(column(2 * n + 1) > 0 ? column(2 * n + 1) : NaN) \
                 with yerrorbars linetype line_type(n) pointsize 0 notitle
    }
    unset multiplot
    unset output
}
