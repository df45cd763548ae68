/* Plots. Each is a gnuplot script from data/plots and a data file. */
#ifndef EXPERIMENTS_REPORT_PLOT_H
#define EXPERIMENTS_REPORT_PLOT_H

#include "experiments/command/output.h"
#include "experiments/results/folder.h"

#define SERIES_C2 "HotSpot C2"
#define SERIES_NEAR "possible in 4 frames"
#define SERIES_POSSIBLE "possible"

enum plot_shape {
    PLOT_STACKED_BARS, /* a row is a label and a value for each series */
    PLOT_GROUPED_BARS,
    PLOT_LINES,     /* a row is x, then y and its interval for each series */
    PLOT_OCCUPANCY, /* a row is x, y and 0, or 1 at a young collection, or 2 at a full one */
};

struct plot {
    const char *name;
    enum plot_shape shape;
    const char *title, *x_label, *y_label;
    bool is_log_x, is_log_y;
    bool is_percent;
    bool is_ratio;            /* an interval is then the factor by which a value may be off, either way */
    bool has_intervals;       /* of grouped bars: one follows each value */
    const char *caption;      /* of lines, or NULL */
    struct text_list x_ticks; /* of lines, if x is an index: the names of 0, 1 and so on */
    struct text_list series;  /* a mode keeps its colour in every plot */

    struct output data;
    size_t panel_count, row_count;
    size_t longest_label; /* of a row of bars, or of a panel */
};

/* Adds the names of the plot's files to a list for folder_open. */
void plot_add_file_names(struct text_list *names, const char *plot_name);

void plot_begin(struct plot *plot, const struct folder *folder);

/* Starts a panel; bars have one. */
void plot_add_panel(struct plot *plot, const char *title);

/* A row is a label or number, then numbers. NAN leaves a gap. */
void plot_add_label(struct plot *plot, const char *label);
void plot_add_value(struct plot *plot, double value);
void plot_end_row(struct plot *plot);

struct plot_svgs {
    const char *wide, *narrow; /* the narrow one is for a phone, and has no title */
};

/* Publishes the script and the data, runs gnuplot and publishes the pictures. Returns NULLs with the cause in *problem
 * if it fails. */
struct plot_svgs plot_draw(struct plot *plot, struct folder *folder, const char **problem);

#endif
