// The GM's page. Each feature draws itself, and adds its own buttons and keys.
import "./shell.js";
import "./hand.js";
import "./order.js";
import "./onward.js";
import "./field.js";
import "./ranks.js";
import "./sidebar.js";
import "./dock.js";
import "./adding.js";
import "./toolbar.js";
import "./rolling.js";
import "./flashes.js";
import "./foresight.js";
import "./printing.js";
import "./players-panel.js";
import "./help.js";
import "./home.js";
