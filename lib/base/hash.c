#include "base/hash.h"

#include <endian.h>
#include <math.h>
#include <string.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length)
{
	const unsigned char *next = bytes;
	uint64_t word;

	for (; length >= sizeof(word); length -= sizeof(word), next += sizeof(word)) {
		memcpy(&word, next, sizeof(word));
		hash = hash_mix(hash, le64toh(word));
	}
	word = length;
	for (size_t i = 0; i < length; i++)
		word = word << 8 | next[i];
	return hash_mix(hash, word);
}

uint64_t hash_text(uint64_t hash, const char *text)
{
	return hash_bytes(hash, text, strlen(text));
}

uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		uint64_t bits = isnan(numbers[i]) ? UINT64_MAX : 0;

		if (!isnan(numbers[i]) && numbers[i] != 0)
			memcpy(&bits, &numbers[i], sizeof(bits));
		hash = hash_mix(hash, bits);
	}
	return hash;
}
