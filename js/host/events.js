// The player's input, as the events of src/platform/web/input.hpp.
export var Input;
(function (Input) {
    Input[Input["Key"] = 0] = "Key";
    Input[Input["Typed"] = 1] = "Typed";
    Input[Input["MouseMove"] = 2] = "MouseMove";
    Input[Input["MouseButton"] = 3] = "MouseButton";
    Input[Input["Wheel"] = 4] = "Wheel";
    Input[Input["Touch"] = 5] = "Touch";
    Input[Input["PadPlug"] = 6] = "PadPlug";
    Input[Input["PadButton"] = 7] = "PadButton";
    Input[Input["PadAxis"] = 8] = "PadAxis";
    Input[Input["FocusLost"] = 9] = "FocusLost";
    Input[Input["FocusGained"] = 10] = "FocusGained";
    Input[Input["KeyLabel"] = 11] = "KeyLabel";
    Input[Input["Handheld"] = 12] = "Handheld";
})(Input || (Input = {}));
export function postText(post, text) {
    for (const byte of new TextEncoder().encode(text))
        post(Input.Typed, byte);
}
