#include "view/canvas.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
	PANEL_WIDTH = 540,
	PANEL_HEIGHT = 440,
	TEXT_WIDTH = 79,
	TEXT_HEIGHT = 26,
	MOST_COLUMNS = 3,
	KEYS_ACROSS = 3,
	COLOUR_LETTERS = 5, /* that gnuplot leaves room for beside a colour bar */
	LONGEST_TEXT = 56,  /* characters that fit across a panel */
};

static const double KEY_LINE = 0.055, COLOUR_STRIP = 0.07, LETTER = 0.016; /* as shares of a panel */

const char *const distinct_colours[] = {
	"0072b2", "d55e00", "009e73", "cc79a7", "e69f00", "56b4e9", "000000", "f0e442"
};

const char *medium_name(size_t index, const char **summary)
{
	static const char *const media[][2] = { { "text", "for a terminal" },
						{ "png", "pixels" },
						{ "svg", "vectors" } };

	if (index >= COUNT_OF(media))
		return NULL;
	*summary = media[index][1];
	return media[index][0];
}

struct canvas canvas_start(struct arena *arena, struct buffer *script, enum medium medium, size_t panels)
{
	const size_t columns = panels == 4 ? 2 : size_min(panels, MOST_COLUMNS);
	const size_t width = columns * PANEL_WIDTH, height = (panels + columns - 1) / columns * PANEL_HEIGHT;

	buffer_add_text(script, "set encoding utf8\n");
	if (medium == MEDIUM_TEXT)
		buffer_format(script, "set terminal dumb nofeed noenhanced size %d,%d\n", TEXT_WIDTH, TEXT_HEIGHT);
	else
		buffer_format(script, "set terminal %s noenhanced size %zu,%zu background '#ffffff'\nset multiplot\n",
			      medium == MEDIUM_PNG ? "pngcairo font 'sans,10'" : "svg dynamic font 'sans-serif,14'",
			      width, height);
	return (struct canvas){
		.arena = arena, .script = script, .medium = medium, .panels = panels, .columns = columns
	};
}

void canvas_finish(struct canvas *canvas)
{
	if (canvas->medium != MEDIUM_TEXT)
		buffer_add_text(canvas->script, "unset multiplot\n");
	buffer_release(&canvas->rows);
	buffer_release(&canvas->layers);
}

/*
 * gnuplot runs what stands in backquotes, and expands @names, before it reads escapes. So punctuation goes in as
 * octal escapes, with four digits so that a digit after one is not taken in.
 */
const char *canvas_quote(const struct canvas *canvas, const char *text)
{
	struct buffer quoted = { 0 };
	size_t characters = 0;

	buffer_add_text(&quoted, "\"");
	for (; *text; text++) {
		const unsigned char byte = iscntrl((unsigned char)*text) ? ' ' : (unsigned char)*text;
		const bool continues = (byte & 0xc0) == 0x80;

		if (!continues && ++characters > LONGEST_TEXT)
			break;
		buffer_format(&quoted, ispunct(byte) ? "\\%04o" : "%c", byte);
		/* Its SVG takes &# for the start of an entity; an invisible word joiner keeps them apart. */
		if (byte == '&' && text[1] == '#' && canvas->medium == MEDIUM_SVG)
			buffer_add_text(&quoted, "\u2060");
	}
	buffer_add_text(&quoted, *text ? "...\"" : "\"");

	const char *copy = arena_text(canvas->arena, quoted.bytes);

	buffer_release(&quoted);
	return copy;
}

/* The length of the first line of a note, which if it is too long for one is broken after a comma. */
static size_t first_line(const char *note)
{
	const char *comma = strlen(note) > LONGEST_TEXT ? memrchr(note, ',', LONGEST_TEXT) : NULL;

	return comma ? (size_t)(comma + 1 - note) : strlen(note);
}

void panel_start(struct canvas *canvas, const char *title, const char *note)
{
	const size_t length = first_line(note);

	canvas->keys = canvas->colour_letters = 0;
	canvas->colour_label = NULL;
	buffer_clear(&canvas->layers);
	buffer_format(canvas->script, "reset\nset title %s . \"\\n\" . %s%s%s\n", canvas_quote(canvas, title),
		      canvas_quote(canvas, *note ? arena_format(canvas->arena, "%.*s", (int)length, note) : " "),
		      note[length] ? " . \"\\n\" . " : "", note[length] ? canvas_quote(canvas, note + length) : "");
	buffer_add_text(
		canvas->script,
		canvas->medium == MEDIUM_TEXT
			? "set border 3\nset tics nomirror\nset key below\n"
			: "set border lc '#555555'\nset tics nomirror out scale 0.5 textcolor '#000000'\n"
			  "set grid lt 1 lc '#e6e6e6'\n"
			  "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')\n");
}

/* On a sheet, gnuplot lets the key and the colours' label run into other text, so each gets a strip of its own. */
static void place_panel(struct canvas *canvas)
{
	const size_t rows = (canvas->panels + canvas->columns - 1) / canvas->columns,
		     row = canvas->drawn / canvas->columns;
	const size_t key_lines = (canvas->keys + KEYS_ACROSS - 1) / KEYS_ACROSS;
	const double width = 1 / (double)canvas->columns, height = 1 / (double)rows;
	const double left = (double)(canvas->drawn % canvas->columns) * width,
		     bottom = (double)(rows - 1 - row) * height;
	const double below = (double)key_lines * KEY_LINE * height,
		     letters = (double)(size_max(canvas->colour_letters, COLOUR_LETTERS) - COLOUR_LETTERS);
	const double beside = canvas->colour_label ? (COLOUR_STRIP + letters * LETTER) * width : 0;

	buffer_format(canvas->script, "set origin %.4f,%.4f\nset size %.4f,%.4f\n", left, bottom + below,
		      width - beside, height - below);
	buffer_format(canvas->script,
		      "set key at screen %.4f,%.4f center top vertical maxrows %zu Left reverse samplen 1.5 width 1\n",
		      left + width / 2, bottom + below, key_lines);
	if (canvas->colour_label)
		buffer_format(canvas->script, "set label %s at screen %.4f,%.4f center rotate by 90\n",
			      canvas_quote(canvas, canvas->colour_label), left + (1 - COLOUR_STRIP) * width,
			      bottom + height / 2);
}

void panel_finish(struct canvas *canvas)
{
	if (canvas->medium != MEDIUM_TEXT)
		place_panel(canvas);
	canvas->drawn++;
	buffer_format(canvas->script, "%splot %s\n", canvas->keys ? "" : "unset key\n",
		      canvas->layers.length ? canvas->layers.bytes : "[0:1] [0:1] -1");
}

void panel_row(struct canvas *canvas, const double *numbers, size_t count)
{
	char text[NUMBER_TEXT_SIZE];

	for (size_t i = 0; i < count; i++)
		if (!isfinite(numbers[i]))
			return;
	for (size_t i = 0; i < count; i++) {
		buffer_add(&canvas->rows, text, number_format(numbers[i], text));
		buffer_add_text(&canvas->rows, i + 1 < count ? " " : "\n");
	}
}

void panel_layer(struct canvas *canvas, const char *style, const char *key)
{
	if (!canvas->rows.length)
		return;
	canvas->blocks++;
	canvas->keys += key != NULL;
	buffer_format(canvas->script, "$rows%zu << END\n%sEND\n", canvas->blocks, canvas->rows.bytes);
	buffer_format(&canvas->layers, "%s$rows%zu %s title %s", canvas->layers.length ? ", " : "", canvas->blocks,
		      style, canvas_quote(canvas, key ? key : ""));
	buffer_clear(&canvas->rows);
}
