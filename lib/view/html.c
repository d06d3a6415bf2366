#include "view/html.h"

#include <ctype.h>
#include <string.h>

static const char style[] =
	":root { color-scheme: light }\n"
	"body { font: 16px/1.5 system-ui, sans-serif; color: #1c2127; background: #fff; max-width: 68rem;\n"
	"  margin: 0 auto; padding: 1rem 1rem 3rem; overflow-wrap: anywhere }\n"
	"h1 { font-size: 1.7rem; margin: .8rem 0 .3rem }\n"
	"h2 { font-size: 1.2rem; margin: 2.2rem 0 .5rem; border-bottom: 1px solid #d8dde3 }\n"
	"h3 { font-size: 1rem; margin: .5rem 0 }\n"
	"p, pre, li { max-width: 48rem }\n"
	"pre { font: inherit; white-space: pre-wrap; background: #f4f6f8; padding: .8rem 1rem }\n"
	"table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
	"th, td { text-align: left; vertical-align: top; padding: .25rem 1.2rem .25rem 0; border-bottom: 1px solid "
	"#e8ebef }\n"
	"td + td, th { overflow-wrap: normal }\n"
	"small { color: #57606a; font-size: inherit }\n"
	".panels { display: grid; gap: 1rem 2rem; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), "
	"1fr)) }\n"
	".panels table { width: 100% }\n"
	"figure { margin: 0 }\n"
	"svg { width: 100%; height: auto }\n"
	".bar { width: 45%; vertical-align: middle } .bar div { height: .8rem; background: #1f6fb2 }\n"
	"@media (max-width: 30rem) { th, td { font-size: .85rem; padding-right: .5rem } }\n";

const char *html_text(struct arena *arena, const char *text)
{
	struct buffer escaped = { 0 };

	buffer_clear(&escaped);
	for (; *text; text++) {
		if (strchr("&<>\"'\n", *text))
			buffer_format(&escaped, "&#%d;", *text);
		else
			buffer_add(&escaped, iscntrl((unsigned char)*text) ? " " : text, 1);
	}

	const char *copy = arena_text(arena, escaped.bytes);

	buffer_release(&escaped);
	return copy;
}

void html_start(struct buffer *page, const char *title)
{
	buffer_format(page,
		      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
		      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
		      "<title>%s</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>%s</h1>\n",
		      title, style, title);
}

void html_finish(struct buffer *page)
{
	buffer_add_text(page, "<p><small>Written by hone " HONE_VERSION ".</small></p>\n</body>\n</html>\n");
}
