#include "model/wild.h"

size_t wild_find(const struct dataset *data, const struct verdict *verdict, double noise, struct committee_plan plan,
		 bool *wild)
{
	(void)data, (void)verdict, (void)noise, (void)plan, (void)wild;
	return 0;
}
