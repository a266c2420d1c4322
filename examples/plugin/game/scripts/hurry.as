// Space speeds the orbit up.
class Hurry {
    float period = 4;

    void on_update() {
        self.get("orbit")["period"] = input.down("space") ? period / 4 : period;
    }
}
