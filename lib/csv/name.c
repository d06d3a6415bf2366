#include "csv/name.h"

#include "base/hash.h"

#include <locale.h>
#include <pthread.h>
#include <string.h>
#include <wctype.h>

/* Set once and then constant: letter case must not depend on the user's locale. */
static locale_t unicode;

static void open_unicode(void)
{
	unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

static uint32_t lower_case(uint32_t letter)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	if (letter < 0x80)
		return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
	pthread_once(&once, open_unicode);
	return unicode ? towlower_l(letter, unicode) : letter;
}

/* Steps over one UTF-8 character. */
static uint32_t take_character(const char **text)
{
	const unsigned char *next = (const unsigned char *)*text;
	uint32_t character = *next++;

	if (character >= 0xc0) {
		character &= character < 0xe0 ? 0x1f : 0x0f;
		while ((*next & 0xc0) == 0x80)
			character = character << 6 | (*next++ & 0x3f);
	}
	*text = (const char *)next;
	return character;
}

static bool is_space(uint32_t character)
{
	return character == ' ' || (character >= '\t' && character <= '\r') || character == 0xa0 ||
	       (character >= 0x2000 && character <= 0x200b) || character == 0x202f || character == 0x3000 ||
	       character == 0xfeff;
}

const char *name_skip_spaces(const char *text)
{
	for (const char *next = text; *text && is_space(take_character(&next));)
		text = next;
	return text;
}

/* The next character as names are compared, or 0 at the end. */
static uint32_t take_folded(const char **text)
{
	const char *after = (unsigned char)**text > ' ' && !(**text & 0x80) ? *text : name_skip_spaces(*text);

	if (!*after)
		return 0;
	if (after != *text) {
		*text = after;
		return ' ';
	}

	const uint32_t character = take_character(text);

	/* A level 0,5 in a space file must match the cell that the reader has turned into 0.5. */
	return character == ',' && **text >= '0' && **text <= '9' ? '.' : lower_case(character);
}

bool name_equal(const char *a, const char *b)
{
	a = name_skip_spaces(a);
	b = name_skip_spaces(b);
	for (;;) {
		const uint32_t character = take_folded(&a);

		if (character != take_folded(&b))
			return false;
		if (!character)
			return true;
	}
}

uint64_t name_hash(const char *name)
{
	uint64_t hash = 0;

	name = name_skip_spaces(name);
	for (uint32_t character; (character = take_folded(&name));)
		hash = hash_mix(hash, character);
	return hash;
}

bool name_is_one_of(const char *name, const char *const *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (name_equal(name, words[i]))
			return true;
	return false;
}
