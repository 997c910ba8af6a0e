"""All of hearing: the service on its own thread, the stored voices, Vosk and the detector."""
