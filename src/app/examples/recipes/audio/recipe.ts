import { fire, mount } from 'glowfield';

const flames = fire({ palette: 'blue', height: 0.4 });
const player = mount('#speaker', flames, { pauseButton: true });
const button = document.querySelector('#play') as HTMLButtonElement;

button.onclick = () => {
  // Eight drum beats. Any source works, such as a media element.
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 110 });
  const envelope = new GainNode(audio, { gain: 0 });
  for (let time = 0; time < 4; time += 0.5) {
    envelope.gain.setValueAtTime(0.4, time).setTargetAtTime(0, time, 0.12);
  }
  const analyser = new AnalyserNode(audio);
  tone.connect(envelope).connect(analyser).connect(audio.destination);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(4.5);

  const samples = new Float32Array(analyser.fftSize);
  requestAnimationFrame(function followAudio() {
    analyser.getFloatTimeDomainData(samples);
    const level = Math.max(...samples);
    player.update({ height: 0.4 + 2 * level, intensity: 1 + level });
    button.disabled = audio.state !== 'closed';
    if (button.disabled) requestAnimationFrame(followAudio);
  });
};
