#include "view/picture.h"

#include "cli/spelling.h"

#include <string.h>

enum {
	PICTURES_IN_TEXT = 2 /* unless more are asked for: they fill a terminal */
};

static const struct picture *const pictures[] = { &error_picture,	 &fit_picture,	   &points_picture,
						  &surface_picture,	 &doubt_picture,   &noise_picture,
						  &misses_picture,	 &failure_picture, &cost_picture,
						  &error_by_cost_picture };

static const struct picture *find_picture(const struct view *view, const char *name, struct error *error)
{
	struct spelling spelling = { .typed = name };
	const char *names = "", *obstacle = NULL;

	for (size_t i = 0; i < COUNT_OF(pictures); i++) {
		if (strcmp(name, pictures[i]->name) == 0) {
			if (!(obstacle = pictures[i]->obstacle(view)))
				return pictures[i];
			error_set(error, "cannot draw '%s' of %s: %s", name, view->exhibit->folder, obstacle);
			return NULL;
		}
		spelling_offer(&spelling, "", pictures[i]->name);
		names = arena_format(view->exhibit->arena, "%s%s%s", names, i ? ", " : "", pictures[i]->name);
	}
	error_set(error, "the pictures are %s, not '%s'%s", names, name, spelling.hint);
	return NULL;
}

bool sheet_of_pictures(const struct view *view, const char *const *names, size_t count, enum medium medium,
		       struct buffer *script, struct error *error)
{
	struct arena *arena = view->exhibit->arena;
	const struct picture **chosen = ARENA_NEW(arena, const struct picture *, count + COUNT_OF(pictures));
	size_t panels = count;

	for (size_t i = 0; i < count; i++)
		if (!(chosen[i] = find_picture(view, names[i], error)))
			return false;
	for (size_t i = 0; !count && i < COUNT_OF(pictures); i++)
		if (!pictures[i]->obstacle(view) && (medium != MEDIUM_TEXT || panels < PICTURES_IN_TEXT))
			chosen[panels++] = pictures[i];
	if (!panels)
		return FAIL(error, "nothing to draw of %s: %s", view->exhibit->folder, pictures[0]->obstacle(view));

	struct canvas canvas = canvas_start(arena, script, medium, panels);

	for (size_t i = 0; i < panels; i++)
		chosen[i]->draw(view, &canvas);
	canvas_finish(&canvas);
	return true;
}
