"""A Pi's /sys/class/hwmon, which is plain files."""

SENSORS_AT = """
import pathlib, referee.devices.power_supply as supply
supply.SENSORS = pathlib.Path("{}")
"""


def raspberry_pi_sensors(folder, alarm):
    sensors = folder / "hwmon"
    for number, name in enumerate(("cpu_thermal", "rpi_volt")):
        (sensors / f"hwmon{number}").mkdir(parents=True, exist_ok=True)
        (sensors / f"hwmon{number}/name").write_text(f"{name}\n")
    (sensors / "hwmon1/in0_lcrit_alarm").write_text(f"{alarm:d}\n")
    return sensors
