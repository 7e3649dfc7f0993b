//go:build browser

package web_test

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func (b *tab) touch(kind input.DispatchTouchEventType, points ...[2]float64) {
	touches := []*input.TouchPoint{}
	for i, p := range points {
		touches = append(touches, &input.TouchPoint{X: p[0], Y: p[1], ID: new(float64(i + 1))})
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: touches})
}

// playsOn is true once the server has confirmed a move down, and the fighter has fired.
const playsOn = `match.query("confirmed")[0].Y - from.y > 1 && me().internal.Ammo < from.ammo`

const noteStart = `globalThis.from = {y: match.query("confirmed")[0].Y, ammo: me().internal.Ammo}`

func TestAPhoneAndAGamepadPlay(t *testing.T) {
	address := startDev(t) + "?queue=practice"
	t.Run("Touch", func(t *testing.T) {
		b := newTab(t)
		b.do(chromedp.EmulateViewport(844, 390, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Navigate(address))
		b.until(`me() && match.query("confirmed")[0]`)
		b.run(noteStart)
		b.touch("touchStart", [2]float64{100, 250}, [2]float64{650, 250})
		b.touch("touchMove", [2]float64{100, 310}, [2]float64{710, 250})
		b.until(playsOn)
		b.screenshot("phone")
		b.touch("touchEnd")
		b.until(`me().internal.Velocity.Y === 0`)
		b.run(`globalThis.charges = me().internal.DashCharges`)
		b.touch("touchStart", [2]float64{100, 250}, eval[[2]float64](b, `{ const {x, y} = $(".sticks button:last-child").getBoundingClientRect(); [x + 20, y + 20] }`))
		b.until(`me().internal.DashCharges < charges`)
		b.touch("touchEnd")
		b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
		b.run(`await nextFrame()`)
		b.screenshot("phone-upright")
		b.do(chromedp.Click("#pause"))
		b.until(`!$("#leave").hidden`)
	})
	// A headless browser can be given no device, so the page reads an object of the Gamepad API's shape.
	t.Run("Gamepad", func(t *testing.T) {
		b := newTab(t)
		b.beforeLoad(`globalThis.pad = {axes: [0.1, 0.1, 0, 0], buttons: []}; navigator.getGamepads = () => [null, pad]`)
		b.do(chromedp.Navigate(address))
		b.until(`me() && match.query("confirmed")[0] && me().internal.Velocity.Y === 0`)
		b.run(noteStart + `; pad.axes = [0, 1, 1, 0]`)
		b.until(playsOn)
		b.run(`globalThis.first = match; $("#pause").click(); $("#leave").click()`)
		b.until(`!$("#choices").hidden`)
		b.run(`pad.buttons[9] = {pressed: true}`)
		b.until(`match !== first`)
	})
}
