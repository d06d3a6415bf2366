#include "space/encode.h"

#include <math.h>

size_t encode_variable_width(const struct variable *variable)
{
	return variable->type == TYPE_CHOICE && variable->level_count > 2 ? variable->level_count : 1;
}

size_t encode_width(const struct space *space)
{
	size_t width = 0;

	for (size_t i = 0; i < space->input_count; i++)
		width += encode_variable_width(&space->variables[i]);
	return width;
}

void encode_point(const struct space *space, const double *point, double *features)
{
	for (size_t i = 0; i < space->input_count; i++) {
		const struct variable *variable = &space->variables[i];
		const size_t width = encode_variable_width(variable);

		if (width == 1)
			features[0] = variable_share(variable, point[i]);
		else
			for (size_t level = 0; level < width; level++)
				features[level] = isnan(point[i]) ? NAN : point[i] == (double)level;
		features += width;
	}
}
