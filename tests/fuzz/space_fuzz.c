/* Any bytes give a space or a message; a space has points, and its clean form is the same space. */
#include "fuzz/fuzz.h"
#include "space/constraints.h"
#include "space/encode.h"

#include <math.h>
#include <string.h>

static void try_point(struct arena *arena, const struct space *space, double position)
{
	struct constraints *constraints = constraints_create(space);
	double *point = arena_doubles(arena, space->input_count), *features = arena_doubles(arena, encode_width(space));
	char text[NUMBER_TEXT_SIZE];

	for (size_t i = 0; i < space->input_count; i++) {
		const struct variable *input = &space->variables[i];

		point[i] = variable_at(input, position);
		fuzz_require(point[i] >= input->min && point[i] <= input->max, "a point is within its ranges");
		fuzz_require(*variable_format(input, point[i], text), "a value has a text");
	}
	encode_point(space, point, features);
	for (size_t i = 0; i < encode_width(space); i++)
		fuzz_require(isfinite(features[i]), "features are finite");
	constraints_allow(constraints, point);
	constraints_free(constraints);
}

static void check_clean_form(struct arena *arena, const struct space *space)
{
	struct buffer once = { 0 }, twice = { 0 };
	struct error error;

	space_format(space, &once);

	const struct space *again = space_parse(arena, once.bytes, "clean form", &error);

	fuzz_require(again, error.message);
	space_format(again, &twice);
	fuzz_require(!strcmp(once.bytes, twice.bytes), "the clean form is the same space");
	buffer_release(&once);
	buffer_release(&twice);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct arena *arena = arena_create();
	struct error error;
	const struct space *space = space_read(arena, fuzz_file(bytes, length), &error);

	if (space) {
		for (int step = 0; step <= 3; step++)
			try_point(arena, space, step / 3.0);
		check_clean_form(arena, space);
	}
	arena_free(arena);
	return 0;
}
