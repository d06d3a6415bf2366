/*
 * For LD_PRELOAD: a disk that fills up. The file $FULL_DISK counts the writes to plain files by its size, across
 * processes. The one that takes it to $FULL_DISK_AFTER is cut short, and all later ones fail.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static long count_write(const char *path)
{
	const int counter = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);

	if (counter < 0)
		return 0;
	syscall(SYS_write, counter, "", 1);

	const long count = lseek(counter, 0, SEEK_CUR);

	close(counter);
	return count;
}

ssize_t failing_write(int descriptor, const void *bytes, size_t length) __asm__("write");

ssize_t failing_write(int descriptor, const void *bytes, size_t length)
{
	const char *path = getenv("FULL_DISK"), *after = getenv("FULL_DISK_AFTER");
	struct stat status;

	if (!path || !after || fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
		return syscall(SYS_write, descriptor, bytes, length);

	const long room = strtol(after, NULL, 10) - count_write(path);

	if (room >= 0)
		return syscall(SYS_write, descriptor, bytes, room ? length : (length + 1) / 2);
	errno = ENOSPC;
	return -1;
}
