/* Stands in for the kernel's GPIO and input drivers, so that the real lgpio and evdev can run.
 *
 * Load it with LD_PRELOAD. Paths of those devices are looked up under $STAND_IN_ROOT instead:
 *   dev/gpiochipN          holds the chip's label
 *   lines/N.edges          a FIFO of the line's edge events
 *   lines/N.level          "0" or "1", then the monotonic `struct timespec` at which it was set
 *   lines/N.busy           exists if another driver has the line
 *   dev/input/eventN       a FIFO of input events; removing it unplugs the device
 *   dev/input/facts-eventN a `struct pad`
 *   dev/v4l                see camera.c
 *   dev/shm                only if it is there
 *   dev/snd, sys/class/drm only if dev/snd is there: see sound_cards.c
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define LINES 54

struct pad {
    struct input_id id;
    char name[64], port[64], address[64];
    unsigned char keys[KEY_CNT / 8], down[KEY_CNT / 8];
    int clock, is_grabbed;
};

int card_ioctl(int fd, unsigned long request, void *argument);
int camera_ioctl(int fd, unsigned long request, void *argument);

static __u64 line_flags[LINES];

static int starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static int has(const char *folder, char *buffer) {
    snprintf(buffer, PATH_MAX, "%s%s", getenv("STAND_IN_ROOT"), folder);
    return faccessat(AT_FDCWD, buffer, F_OK, 0) == 0;
}

static const char *moved(const char *path, char *buffer) {
    int is_sound = (starts(path, "/dev/snd") || starts(path, "/sys/class/drm")) &&
                   has("/dev/snd", buffer);
    int is_shared = starts(path, "/dev/shm") && has("/dev/shm", buffer);
    if (!starts(path, "/dev/gpiochip") && !starts(path, "/dev/input") && strcmp(path, "/dev") &&
        !starts(path, "/proc/device-tree") && !starts(path, "/sys/class/input") && !is_sound &&
        !is_shared && !starts(path, "/dev/v4l"))
        return path;
    snprintf(buffer, PATH_MAX, "%s%s", getenv("STAND_IN_ROOT"), path);
    return buffer;
}

int open(const char *path, int flags, ...) {
    char buffer[PATH_MAX];
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    return openat(AT_FDCWD, moved(path, buffer), flags, mode);
}
int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int __open_2(const char *path, int flags) { return open(path, flags, 0); }
int __open64_2(const char *path, int flags) { return open(path, flags, 0); }

int access(const char *path, int mode) {
    char buffer[PATH_MAX];
    return faccessat(AT_FDCWD, moved(path, buffer), mode, 0);
}

int mkdir(const char *path, mode_t mode) {
    char buffer[PATH_MAX];
    return mkdirat(AT_FDCWD, moved(path, buffer), mode);
}

int unlink(const char *path) {
    char buffer[PATH_MAX];
    return unlinkat(AT_FDCWD, moved(path, buffer), 0);
}

DIR *opendir(const char *path) {
    char buffer[PATH_MAX];
    return REAL(opendir)(moved(path, buffer));
}

int stat64(const char *path, struct stat64 *facts) {
    char buffer[PATH_MAX];
    return fstatat64(AT_FDCWD, moved(path, buffer), facts, 0);
}

int lstat64(const char *path, struct stat64 *facts) {
    char buffer[PATH_MAX];
    return fstatat64(AT_FDCWD, moved(path, buffer), facts, AT_SYMLINK_NOFOLLOW);
}

static int open_line_file(unsigned line, const char *kind, int flags) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lines/%u.%s", getenv("STAND_IN_ROOT"), line, kind);
    return open(path, flags | O_CLOEXEC, 0);
}

static int chip_ioctl(int fd, unsigned long request, void *argument) {
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        struct gpiochip_info *chip = memset(argument, 0, sizeof *chip);
        strcpy(chip->name, "gpiochip");
        chip->lines = LINES;
        return pread(fd, chip->label, sizeof chip->label - 1, 0) < 0 ? -1 : 0;
    }
    if (request == GPIO_V2_GET_LINEINFO_IOCTL) {
        struct gpio_v2_line_info *line = argument;
        line->flags = line_flags[line->offset];
        return 0;
    }
    struct gpio_v2_line_request *claim = argument;
    unsigned line = claim->offsets[0];
    int busy = open_line_file(line, "busy", O_RDONLY);
    if (busy >= 0) {
        close(busy);
        errno = EBUSY;
        return -1;
    }
    line_flags[line] = claim->config.flags;
    claim->fd = open_line_file(line, "edges", O_RDWR | O_NONBLOCK);
    return 0;
}

static int line_ioctl(unsigned line, unsigned long request, struct gpio_v2_line_values *values) {
    int file = open_line_file(line, "level", O_RDWR);
    char level = '0' + (values->bits & 1);
    ssize_t done;
    if (request == GPIO_V2_LINE_SET_VALUES_IOCTL) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        pwrite(file, &now, sizeof now, 1);
        done = write(file, &level, 1);
    } else {
        done = read(file, &level, 1);
        values->bits = level == '1';
    }
    close(file);
    return done == 1 ? 0 : -1;
}

static int open_pad_facts(const char *node) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/dev/input/facts-%s", node);
    return open(path, O_RDWR | O_CLOEXEC, 0);
}

static int pad_ioctl(const char *node, unsigned long request, void *answer) {
    struct pad pad;
    int file = open_pad_facts(node);
    if (file < 0 || read(file, &pad, sizeof pad) != sizeof pad) {
        errno = ENODEV;
        return -1;
    }
    size_t size = _IOC_SIZE(request);
    if (request == EVIOCSCLOCKID || request == EVIOCGRAB) {
        if (request == EVIOCGRAB) pad.is_grabbed = answer != NULL;
        else pad.clock = *(int *)answer;
        pwrite(file, &pad, sizeof pad, 0);
    } else {
        memset(answer, 0, size);
    }
    close(file);
    size_t key_bytes = size < sizeof pad.keys ? size : sizeof pad.keys;
    if (request == EVIOCGID) memcpy(answer, &pad.id, sizeof pad.id);
    if (request == EVIOCGNAME(size)) strcpy(answer, pad.name);
    if (request == EVIOCGPHYS(size)) strcpy(answer, pad.port);
    if (request == EVIOCGUNIQ(size)) strcpy(answer, pad.address);
    if (request == EVIOCGBIT(0, size)) *(char *)answer = 1 << EV_KEY;
    if (request == EVIOCGBIT(EV_KEY, size)) memcpy(answer, pad.keys, key_bytes);
    if (request == EVIOCGKEY(size)) memcpy(answer, pad.down, key_bytes);
    return 0;
}

/* The name of the file that a descriptor has open, if it is one of ours. */
static const char *name_of(int fd, char *path) {
    char link[64];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    ssize_t length = readlink(link, path, PATH_MAX - 1);
    path[length < 0 ? 0 : length] = 0;
    return starts(path, getenv("STAND_IN_ROOT")) ? strrchr(path, '/') + 1 : "";
}

int ioctl(int fd, unsigned long request, ...) {
    char path[PATH_MAX];
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    request = (unsigned)request;
    if (_IOC_TYPE(request) == _IOC_TYPE(GPIO_GET_CHIPINFO_IOCTL)) {
        const char *name = name_of(fd, path);
        if (starts(name, "gpiochip")) return chip_ioctl(fd, request, argument);
        if (strstr(name, ".edges")) return line_ioctl(atoi(name), request, argument);
    }
    if (_IOC_TYPE(request) == 'E' && starts(name_of(fd, path), "event"))
        return pad_ioctl(strrchr(path, '/') + 1, request, argument);
    if (_IOC_TYPE(request) == 'U' && starts(name_of(fd, path), "controlC"))
        return card_ioctl(fd, request, argument);
    if (_IOC_TYPE(request) == 'V' && starts(name_of(fd, path), "usb-"))
        return camera_ioctl(fd, request, argument);
    return REAL(ioctl)(fd, request, argument);
}

/* evdev reads whole events, and that is when the kernel says that a device has gone. */
ssize_t read(int fd, void *buffer, size_t size) {
    static ssize_t (*real_read)(int, void *, size_t);
    char path[PATH_MAX];
    if (!real_read) real_read = REAL(read);
    if (size == 64 * sizeof(struct input_event)) {
        const char *name = name_of(fd, path);
        if (starts(name, "event") && strstr(name, "(deleted)")) {
            errno = ENODEV;
            return -1;
        }
    }
    return real_read(fd, buffer, size);
}
