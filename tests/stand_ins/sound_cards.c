/* Stands in for the control side of the kernel's sound cards, so that the real ALSA, PortAudio and
 * amixer can list them and work their mixers. dev/snd/controlCN holds a `struct card`.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>
#include <sound/asound.h>
#include <sound/tlv.h>

#define STEPS 50 /* of one dB each */
#define INPUTS 7 /* a master, and then each channel */

struct card {
    int number, plays, records /* channels */, quietest_db, volume, is_on;
    char id[16], name[32];
    int input_volumes[INPUTS], inputs_on[INPUTS];
};

/* Volume and switch in turn. The USB driver gives a master the channels' name, and index 1. */
enum { PLAYBACK = 0, CHANNELS = 2, MASTER = 4, CONTROLS = 6 };
static const char *const NAMES[] = {
    "PCM Playback Volume",    "PCM Playback Switch",    "Headset Capture Volume",
    "Headset Capture Switch", "Headset Capture Volume", "Headset Capture Switch",
};

static int place_of(const struct snd_ctl_elem_id *id) {
    if (id->numid) return id->numid - 1;
    int place = id->index ? MASTER : PLAYBACK;
    while (place < CONTROLS - 1 && strcmp((char *)id->name, NAMES[place])) place++;
    return place;
}

static int is_volume(int place) { return place % 2 == 0; }

static int count_of(const struct card *card, int place) {
    return place < CHANNELS ? card->plays : place < MASTER ? card->records : card->records > 0;
}

static int *values_of(struct card *card, int place) {
    if (place < CHANNELS) return is_volume(place) ? &card->volume : &card->is_on;
    return (is_volume(place) ? card->input_volumes : card->inputs_on) + (place < MASTER);
}

static void name_control(struct snd_ctl_elem_id *id, int place) {
    memset(id, 0, sizeof *id);
    id->numid = place + 1;
    id->iface = SNDRV_CTL_ELEM_IFACE_MIXER;
    id->index = place >= MASTER;
    strcpy((char *)id->name, NAMES[place]);
}

static int fail(int cause) {
    errno = cause;
    return -1;
}

int card_ioctl(int fd, unsigned long request, void *argument) {
    struct card card;
    if (pread(fd, &card, sizeof card, 0) != sizeof card) return fail(ENODEV);
    struct snd_ctl_card_info *about = argument;
    struct snd_pcm_info *pcm = argument;
    struct snd_ctl_elem_list *list = argument;
    struct snd_ctl_elem_info *info = argument;
    struct snd_ctl_elem_value *value = argument;
    struct snd_ctl_tlv *scale = argument;
    int place;
    switch (request) {
    case SNDRV_CTL_IOCTL_PVERSION:
        *(int *)argument = SNDRV_CTL_VERSION;
        return 0;
    case SNDRV_CTL_IOCTL_CARD_INFO:
        memset(about, 0, sizeof *about);
        about->card = card.number;
        strcpy((char *)about->id, card.id);
        strcpy((char *)about->name, card.name);
        return 0;
    case SNDRV_CTL_IOCTL_PCM_NEXT_DEVICE:
        *(int *)argument = *(int *)argument < 0 ? 0 : -1;
        return 0;
    case SNDRV_CTL_IOCTL_PCM_INFO:
        strcpy((char *)pcm->name, "PCM");
        return (pcm->stream == SNDRV_PCM_STREAM_PLAYBACK ? card.plays : card.records) ? 0 : fail(ENOENT);
    case SNDRV_CTL_IOCTL_SUBSCRIBE_EVENTS:
        return 0;
    case SNDRV_CTL_IOCTL_ELEM_LIST:
        list->count = list->used = 0;
        for (place = 0; place < CONTROLS; place++)
            if (count_of(&card, place) && list->count++ < list->space)
                name_control(&list->pids[list->used++], place);
        return 0;
    case SNDRV_CTL_IOCTL_ELEM_INFO:
        name_control(&info->id, place = place_of(&info->id));
        info->type = is_volume(place) ? SNDRV_CTL_ELEM_TYPE_INTEGER : SNDRV_CTL_ELEM_TYPE_BOOLEAN;
        info->access = SNDRV_CTL_ELEM_ACCESS_READWRITE | SNDRV_CTL_ELEM_ACCESS_TLV_READ;
        info->count = count_of(&card, place);
        info->value.integer.min = 0;
        info->value.integer.max = is_volume(place) ? STEPS : 1;
        return 0;
    case SNDRV_CTL_IOCTL_ELEM_READ:
        place = place_of(&value->id);
        for (int each = 0; each < count_of(&card, place); each++)
            value->value.integer.value[each] = values_of(&card, place)[each];
        return 0;
    case SNDRV_CTL_IOCTL_ELEM_WRITE:
        place = place_of(&value->id);
        for (int each = 0; each < count_of(&card, place); each++)
            values_of(&card, place)[each] = value->value.integer.value[each];
        char *own = (char *)values_of(&card, place); /* another amixer may be at the others */
        return pwrite(fd, own, count_of(&card, place) * sizeof(int), own - (char *)&card) < 0 ? -1 : 0;
    case SNDRV_CTL_IOCTL_TLV_READ:
        memcpy(scale->tlv, (int[]){SNDRV_CTL_TLVT_DB_SCALE, 8, card.quietest_db * 100, 100}, 16);
        return 0;
    }
    return fail(ENOTTY);
}

#define ALSA(name) ((long (*)(void *, ...))dlsym(dlopen("libasound.so.2", RTLD_LAZY), name))

/* PulseAudio, which carries the sound, would record any number of channels at any rate. */
int snd_pcm_hw_params_any(void *pcm, void *params) {
    int result = ALSA("snd_pcm_hw_params_any")(pcm, params), number;
    const char *name = (const char *)ALSA("snd_pcm_name")(pcm);
    int is_capture = (int)ALSA("snd_pcm_stream")(pcm) == SNDRV_PCM_STREAM_CAPTURE;
    if (!is_capture || !name || sscanf(name, "stand_in.card%d", &number) != 1) return result;
    char path[64];
    struct card card;
    snprintf(path, sizeof path, "/dev/snd/controlC%d", number);
    int file = open(path, O_RDONLY);
    if (read(file, &card, sizeof card) == sizeof card) {
        ALSA("snd_pcm_hw_params_set_channels")(pcm, params, card.records);
        ALSA("snd_pcm_hw_params_set_rate")(pcm, params, 16000, 0);
    }
    close(file);
    return result;
}
