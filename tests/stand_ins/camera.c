/* Stands in for a USB camera's V4L2 driver, so that the real OpenCV can run. See kernel.c.
 *
 *   dev/v4l/by-id/usb-NAME-video-index0   a FIFO of `struct frame`; removing it unplugs the camera
 *   camera/N.jpg                          the picture that a frame with this slot holds
 *   camera/no-mjpeg                       exists if the camera has no MJPEG
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/videodev2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define BUFFERS 10
#define BUFFER_BYTES (2 << 20)

struct frame {
    long seconds, microseconds, slot;
};

static int camera = -1;
static void *buffers[BUFFERS];
static unsigned queue[BUFFERS], queued, sequence;
static struct v4l2_pix_format format = {640, 480, V4L2_PIX_FMT_YUYV};

static int refuse(int cause) {
    errno = cause;
    return -1;
}

static int open_own(const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/camera/%s", getenv("STAND_IN_ROOT"), name);
    return open(path, O_RDONLY | O_CLOEXEC);
}

static int dequeue(int fd, struct v4l2_buffer *buffer) {
    struct frame frame;
    char name[32];
    if (!queued || read(fd, &frame, sizeof frame) != sizeof frame) return refuse(EAGAIN);
    snprintf(name, sizeof name, "%ld.jpg", frame.slot);
    int file = open_own(name);
    buffer->index = queue[0];
    memmove(queue, queue + 1, --queued * sizeof *queue);
    buffer->bytesused = read(file, buffers[buffer->index], BUFFER_BYTES);
    close(file);
    buffer->length = BUFFER_BYTES;
    buffer->sequence = sequence++;
    buffer->flags = V4L2_BUF_FLAG_MAPPED | V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC;
    buffer->timestamp = (struct timeval){frame.seconds, frame.microseconds};
    return 0;
}

int camera_ioctl(int fd, unsigned long request, void *argument) {
    struct stat facts;
    struct frame stale;
    if (fstat(fd, &facts) || !facts.st_nlink) return refuse(ENODEV);
    switch (request) {
    case VIDIOC_QUERYCAP: {
        struct v4l2_capability *can = memset(argument, 0, sizeof *can);
        can->capabilities = can->device_caps = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        camera = fd;
        return 0;
    }
    case VIDIOC_S_FMT: {
        int plain = open_own("no-mjpeg");
        format = ((struct v4l2_format *)argument)->fmt.pix;
        if (plain >= 0 || format.pixelformat != V4L2_PIX_FMT_MJPEG)
            format.pixelformat = V4L2_PIX_FMT_YUYV;
        if (plain >= 0) close(plain);
    } /* and on, since a driver answers with what it has chosen */
    case VIDIOC_G_FMT:
        format.sizeimage = BUFFER_BYTES;
        ((struct v4l2_format *)argument)->fmt.pix = format;
        return 0;
    case VIDIOC_QUERYBUF: {
        struct v4l2_buffer *buffer = argument;
        buffer->length = BUFFER_BYTES;
        buffer->m.offset = buffer->index * BUFFER_BYTES;
        return 0;
    }
    case VIDIOC_QBUF:
        if (queued == BUFFERS) return refuse(EINVAL);
        queue[queued++] = ((struct v4l2_buffer *)argument)->index;
        return 0;
    case VIDIOC_DQBUF:
        return dequeue(fd, argument);
    case VIDIOC_STREAMON:
        while (read(fd, &stale, sizeof stale) > 0) continue;
        return 0;
    case VIDIOC_REQBUFS:
    case VIDIOC_STREAMOFF:
        queued = 0;
        return 0;
    case VIDIOC_G_INPUT:
    case VIDIOC_S_INPUT:
    case VIDIOC_ENUMINPUT:
    case VIDIOC_G_PARM:
    case VIDIOC_S_PARM:
        return 0;
    }
    return refuse(EINVAL);
}

void *mmap(void *start, size_t length, int protection, int flags, int fd, off_t offset) {
    if (fd < 0 || fd != camera || length != BUFFER_BYTES)
        return (void *)syscall(SYS_mmap, start, length, protection, flags, fd, offset);
    int anonymous = MAP_PRIVATE | MAP_ANONYMOUS;
    return buffers[offset / BUFFER_BYTES] = mmap(0, length, PROT_READ | PROT_WRITE, anonymous, -1, 0);
}
void *mmap64(void *, size_t, int, int, int, off64_t) __attribute__((alias("mmap")));
