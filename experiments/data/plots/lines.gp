# Panels of lines: a row is x, then y and the half-width of its 95% interval for each series. That of a
# ratio is a factor.
upper(y, half) = ratio ? y * half : y + half
lower(y, half) = ratio ? y / half : y - half

# A panel is as wide as its title and its ticks need, and so many go in a row as fit.
needed = larger(230, larger(text_width(longest_label), ticks * (text_width(longest_tick) + 10)))
fitting = narrow ? 1 : larger(1, 955 / (needed + 85))
columns = panels <= fitting ? panels : panels == 4 && fitting > 2 ? 2 : fitting
lines = (panels + columns - 1) / columns
width = fitted(larger(panels == 1 ? 720 : 990, larger(needed + 120, 9 * longest_series + 70)))
caption_height = strlen(caption) > 0 ? 22 : 0
footer = 75 + caption_height + 20 * key_rows(width)
height = 15 + footer + lines * (panels == 1 ? 330 : 270)

array titles[panels]
array tops[panels]
array bottoms[panels]
array firsts[panels]
array lasts[panels]
array points[panels]
do for [panel = 0:panels - 1] {
    eval read_title
    titles[panel + 1] = panel_title
    top = 0; bottom = 1e300; count = 0
    stats data index panel every ::1 using (sum [n = 1:series] (y = strcol(2 * n) eq 'NaN' ? NaN : column(2 * n), high = upper(y, column(2 * n + 1)), \
        count = count + (y == y), top = high > top ? high : top, bottom = y < bottom ? y : bottom, 0)) nooutput
    stats data index panel every ::1 using 1 nooutput
    points[panel + 1] = count
    tops[panel + 1] = top > 0 ? top : 1
    bottoms[panel + 1] = bottom <= top ? bottom : 0
    firsts[panel + 1] = STATS_min
    lasts[panel + 1] = STATS_max > STATS_min ? STATS_max : STATS_min + 1
}
set format xy '%.10g'
set grid xtics ytics linestyle 100
set errorbars 0.6
set pointintervalbox 0
dashes(n) = (n + 5) / 6 # colours may repeat after six

# 1, 2 or 5 times a power of ten.
round_step(least) = (power = 10. ** floor(log10(least)), least <= power ? power : least <= 2 * power ? 2 * power \
    : least <= 5 * power ? 5 * power : 10 * power)
log_x_axis = "set logscale x 2; set xrange [from / 1.2:to * 1.2]; \
    set xtics 2. ** floor(log(from) / log(2)), 2. ** ceil(log(to / from) / log(2) / 6)"
plain_x_axis = "unset logscale x; set xrange [from - (to - from) / 25.:to + (to - from) / 25.]; \
    if (ticks == 0) { set xtics round_step((to - from) / 6.) }"
log_y_axis = "set yrange [bottom / 1.4:top * 1.4]; set logscale y; set ytics (1); \
    do for [power = floor(log10(bottom)) - 1:ceil(log10(top))] { \
        do for [digit in top > 3000 * bottom ? '1' : top > 50 * bottom ? '1 3' : '1 2 5'] { set ytics add (digit * 10. ** power) } }"
plain_y_axis = "unset logscale y; set ytics autofreq; set yrange [bottom < 0 ? bottom * 1.08 : 0:percent ? 103 : top * 1.08]"

do for [kind = 1:kinds] {
    eval open_picture
    set multiplot layout lines, columns title heading \
        margins screen 95. / width, 1 - 25. / width, 1. * footer / height, 1 - (narrow ? 35. : 65.) / height spacing 85. / width, 85. / height
    do for [panel = 0:panels - 1] {
        top = tops[panel + 1]; bottom = bottoms[panel + 1]; from = firsts[panel + 1]; to = lasts[panel + 1]
        eval log_x && from > 0 && to >= 4 * from ? log_x_axis : plain_x_axis
        # A count of zero is the best result and must not drop out, and a log axis has no place for it.
        is_log = log_y && bottom > 0 && top >= 8 * bottom
        eval is_log ? log_y_axis : plain_y_axis
        set title titles[panel + 1] offset 0, -0.6
        set xlabel (panel >= panels - columns ? x_label : '')
        set ylabel (is_log ? y_label . ', log scale' : y_label)
        if (panel == 0) { eval place_key } else { unset key }
        if (panel == 0) { set label 2 caption at screen 0.5, (26. + 20 * key_rows(width)) / height center } else { unset label 2 }
        if (points[panel + 1] == 0) { set label 1 'every run failed' at graph 0.5, 0.5 center } else { unset label 1 }
        # The first line is broad, so that it shows under an equal one.
        plot for [n = 1:series] data index panel every ::1 \
                 using 1:(y = column(2 * n), half = column(2 * n + 1), upper(y, half) > y ? y : NaN):(larger(lower(y, half), is_log ? bottom / 1.4 : 0)):(upper(y, half)) \
                 with yerrorbars linetype line_type(n) pointsize 0 notitle, \
             for [n = 1:series] data index panel using 1:2 * n with linespoints linetype line_type(n) \
                 dashtype dashes(n) linewidth (n == 1 ? 2.6 : 1.3) pointsize (n == 1 ? 1.1 : 0.7) title columnheader(2 * n)
    }
    unset multiplot
    unset output
}
